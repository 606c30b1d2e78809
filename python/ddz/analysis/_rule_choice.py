# SHIM
from ddz._policy.rule_choice import CANDIDATES as CANDIDATES
from ddz._policy.rule_choice import RuleChoice as RuleChoice
from ddz._policy.rule_choice import other_rules as other_rules
from ddz._policy.rule_choice import switch_for as switch_for
from ddz._policy.rule_choice import under as under
