"""Submissions and cases in the form of UC Berkeley's CS188 Project 1. It holds none of its code."""

from grader.authoring import Topic
from grader.search.cs188.project import Project

TOPIC = Topic(interface=Project())
