# The whole book in twelve meetings of two hours. What the slides leave is for the exercises.
# Each chapter is shown whole, with its own summary and sources.
# Weeks 2, 7, 9 and 12 end by setting a lab, which takes three hours of its own.
# A meeting may have its own date, author, logo and minutes.
version: 2
title: Support vector machines and kernel methods
author:
logo:
minutes: 120
meetings:
  - title: "Week 1: Risk and generalisation"
    content:
      - outline
      - part: Risk
      - 01-risk
      - break: 10
      - part: PAC learning
      - 02-pac
  - title: "Week 2: VC dimension and regularisation"
    content:
      - outline
      - part: The VC dimension
      - 03-vc-dimension
      - break: 5
      - part: Regularisation
      - 04-regularisation
      - chapter: lab1-capacity
        slides: lab1-brief
  - title: "Week 3: The perceptron and the maximum margin"
    content:
      - outline
      - part: The perceptron
      - 05-perceptron
      - break: 10
      - part: The maximum margin
      - 06-hard-margin
  - title: "Week 4: Duality and support vectors"
    content: [outline, 07-duality]
  - title: "Week 5: The soft margin"
    content: [outline, 08-soft-margin]
  - title: "Week 6: Margin bounds"
    content: [outline, 09-margin-bounds]
  - title: "Week 7: Sequential minimal optimisation"
    content: [outline, 10-smo, lab2-messy-table]
  - title: "Week 8: Kernels"
    content:
      - outline
      - part: The kernel trick
      - 11-kernel-trick
      - break: 5
      - part: Positive definite kernels
      - 12-valid-kernels
  - title: "Week 9: Support vector machines in practice"
    content:
      - outline
      - part: Model selection
      - 13-model-selection
      - break: 10
      - part: Case studies
      - 14-case-studies
      - chapter: lab3-leak
        slides: lab3-brief
  - title: "Week 10: Strings and graphs"
    content:
      - outline
      - part: String kernels
      - 15-string-kernels
      - break: 10
      - part: Graph kernels
      - 16-graph-kernels
  - title: "Week 11: Beyond classification"
    content:
      - outline
      - part: Regression
      - 17-regression
      - break: 10
      - part: Novelty detection and kernel PCA
      - 18-novelty-and-pca
  - title: "Week 12: Multiple kernels and kernel approximation"
    content: [outline, 19-combining-and-scaling, lab4-kernel-design]
