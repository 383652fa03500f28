"""A framework for autograded assignments. Workers load this file, so it imports nothing."""
