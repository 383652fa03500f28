"""The code that shares a process with a submission. It holds no answers and is not trusted."""
