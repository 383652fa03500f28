"""Old ways of calling the grader. `grader._moved` says when each is needed."""
