# One lecture, from the maximum margin to the Gaussian kernel.
# `svmcourse slides 6 7 8 11 --list` shows the id of every slide, and the time that it takes.
version: 2
title: Support vector machines in 90 minutes
author:
date:
logo:
minutes: 90
content:
  - outline
  - part: The maximum margin
  - chapter: 06-hard-margin
    slides: [ask-which-line, geometric-margin, noise-tolerance, canonical-scaling, margin-width, primal-problem]
  - part: Duality and support vectors
  - chapter: 07-duality
    slides: [multipliers, min-max, stationarity, substitution, dual-problem, kkt-conditions, support-vectors]
  - part: The soft margin
  - chapter: 08-soft-margin
    slides: [one-outlier, slack-variables, hinge-form, lagrangian, box-constraint, ask-larger-c, c-demo]
  - part: Kernels
  - chapter: 11-kernel-trick
    slides: [feature-map, kernel-definition, kernel-training, kernel-prediction]
  - chapter: 11-kernel-trick
    sections: [gaussian]
    without: [truncated-series]
  - summary
