"""The card word, random numbers, errors, enums and intrinsics."""
