# SHIM
from ddz._policy.budget import ADVICE_NODES as ADVICE_NODES
from ddz._policy.budget import AUTO as AUTO
from ddz._policy.budget import REVIEW_NODES as REVIEW_NODES
from ddz._policy.budget import Budget as Budget
from ddz._policy.budget import TimeLimit as TimeLimit
from ddz._policy.budget import given_or_new as given_or_new
from ddz._policy.budget import limits_or_default as limits_or_default
