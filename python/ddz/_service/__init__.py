"""The calls behind the page, for any host: `ddz serve`, or a worker in a browser. `entry.call` is the one way in.

Each takes a whole position or record and keeps nothing. Text that they are given is cards, a record or a word from a
fixed list: never the name of a file, a module or a program.

To add a route, write its call and its two shapes in `positions` or `games`, and list it in `routes`. Its checks,
OpenAPI and the page's types follow from the shapes. Nothing here may use NumPy, threads or the package's metadata.
"""
