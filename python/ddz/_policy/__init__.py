"""What is asked of the solver for a person: on what budget, under which rules, and which move is then advised.

Every solve needs this, so it stands apart from `ddz.analysis`, which takes far longer to import.
"""

from ddz._policy import errors as errors
