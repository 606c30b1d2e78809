"""One ordered map, over processes or any Executor."""
