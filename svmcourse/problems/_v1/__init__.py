"""Generator version 1. Its numbers and answers are frozen: golden tests pin them."""

from .._content import Kind
from . import _bounds, _engineering, _kernels, _learning, _margins, _practice, _soft, _structured

KINDS = (
    Kind("risk", 1, "True and empirical risk", _learning.risk),
    Kind("sample-size", 2, "Sample complexity", _bounds.sample_size),
    Kind("shattering", 3, "Shattering with rectangles", _learning.shattering),
    Kind("cover", 3, "Counting separable labellings", _bounds.cover),
    Kind("ridge-lasso", 4, "Ridge and lasso", _learning.ridge_lasso),
    Kind("perceptron", 5, "The perceptron by hand", _margins.perceptron),
    Kind("hard-margin", 6, "The maximum-margin hyperplane", _margins.hard_margin),
    Kind("dual", 7, "The dual by hand", _margins.dual),
    Kind("kkt-table", 8, "KKT conditions of the soft-margin SVM", _soft.kkt_table),
    Kind("margin-bounds", 9, "Dimension-free bounds", _bounds.margin_bounds),
    Kind("smo-step", 10, "One step of SMO", _soft.smo_step),
    Kind("feature-map", 11, "A kernel and its feature map", _kernels.feature_map),
    Kind("kernel-svm", 11, "A kernel SVM by hand", _kernels.kernel_svm),
    Kind("kernel-or-not", 12, "Positive definite kernels", _kernels.kernel_or_not),
    Kind("bandwidth", 13, "A Gaussian kernel that is too narrow", _practice.bandwidth),
    Kind("roc", 14, "The ROC curve and error costs", _practice.roc),
    Kind("spectrum", 15, "The spectrum kernel", _structured.spectrum),
    Kind("subsequence", 15, "The subsequence kernel", _structured.subsequence),
    Kind("walks", 16, "Walks in a product graph", _structured.walks),
    Kind("tube", 17, "Support vector regression", _soft.tube),
    Kind("kernel-pca", 18, "Kernel PCA from a Gram matrix", _engineering.kernel_pca),
    Kind("alignment", 19, "Kernel-target alignment", _engineering.alignment),
)
