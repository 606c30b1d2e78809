"""What users store: files of game records, the names of rule sets, results, and the migrations of old pickles."""
