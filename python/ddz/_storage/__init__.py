"""What users store: the names of rule sets, results, and the migrations of old pickles."""
