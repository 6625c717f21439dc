"""Slow work, done in another process so that no screen waits for it.

A task is a function that takes a `Task` and its own arguments, and returns a dict that JSON can hold. A "file" in the
dict names a download in `task.folder`. The server imports these modules, so heavy libraries are imported in the task.
"""
