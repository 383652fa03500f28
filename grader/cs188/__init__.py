"""Submissions and cases in the form of UC Berkeley's CS188 Project 1. It holds none of its code."""
