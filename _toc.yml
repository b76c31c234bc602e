# The contents. Only what is listed here reaches students, so a new page needs a line.
# A "glob" entry may match nothing, so deleting its file is enough to drop a page.
# The parts that have a page are numbered anew from I.
format: jb-book
root: index
parts:
  - caption: I. Learning from examples
    chapters:
      - glob: chapters/01-risk
      - glob: chapters/02-pac
      - glob: chapters/03-vc-dimension
      - glob: chapters/04-regularisation
  - caption: II. Margins
    chapters:
      - glob: chapters/05-perceptron
      - glob: chapters/06-hard-margin
      - glob: chapters/07-duality
      - glob: chapters/08-soft-margin
      - glob: chapters/09-margin-bounds
      - glob: chapters/10-smo
  - caption: III. Kernels
    chapters:
      - glob: chapters/11-kernel-trick
      - glob: chapters/12-valid-kernels
      - glob: chapters/13-model-selection
      - glob: chapters/14-case-studies
  - caption: IV. Kernel engineering
    chapters:
      - glob: chapters/15-string-kernels
      - glob: chapters/16-graph-kernels
      - glob: chapters/17-regression
      - glob: chapters/18-novelty-and-pca
      - glob: chapters/19-combining-and-scaling
  - caption: Labs
    chapters:
      - glob: labs/lab1-capacity
      - glob: labs/lab2-messy-table
      - glob: labs/lab3-leak
      - glob: labs/lab4-kernel-design
  - caption: Appendices
    chapters:
      - glob: appendices/notation
      - glob: appendices/refresher
      - glob: appendices/glossary
      - glob: appendices/data
      - glob: appendices/reading
      - glob: appendices/formulas
      - glob: appendices/review
      - glob: appendices/students
      - glob: appendices/lecturers
      - file: appendices/api
        sections:
          - file: appendices/api/models
          - file: appendices/api/kernels
          - file: appendices/api/solver
          - file: appendices/api/selection
          - file: appendices/api/theory
          - file: appendices/api/datasets
          - file: appendices/api/plotting
          - file: appendices/api/widgets
          - file: appendices/api/exercises
