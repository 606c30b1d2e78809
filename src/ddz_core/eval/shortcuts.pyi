SHORTCUTS: dict[str, int]
