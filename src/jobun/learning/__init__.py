"""Learning to rank: ListNet, ListMLE and RankSVM. Scoring needs only NumPy; SciPy is imported when training starts.

ranker = fit([([{"near": 1.0}, {"far": 1.0}], [1, 0])], Settings(loss="listmle"))
ranker.save(path)
Ranker.load(path).score([{"near": 1.0}, {"far": 1.0}])
"""

from jobun.learning.losses import LOSSES, Loss
from jobun.learning.model import Ranker, softmax
from jobun.learning.training import Settings, fit, fit_matrix
from jobun.learning.vectoriser import Features, Vectoriser

__all__ = ["LOSSES", "Features", "Loss", "Ranker", "Settings", "Vectoriser", "fit", "fit_matrix", "softmax"]
