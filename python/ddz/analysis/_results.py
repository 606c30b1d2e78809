"""What the frozen dataclasses that calls return have in common."""


class Result:
    def __repr__(self) -> str:
        """With the name of its package, so that it needs only `import ddz` to be rebuilt."""
        kind, fields = type(self), ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{kind.__module__}.{kind.__name__}({fields})"
