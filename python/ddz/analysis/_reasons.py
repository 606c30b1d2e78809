# SHIM
from ddz.analysis._errors import AnalysisReason as AnalysisReason
