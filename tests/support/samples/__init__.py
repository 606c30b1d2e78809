"""Good arguments for the calls of each public package: its OBJECTS, ARGUMENTS and RECORDS, as in `calls`."""
