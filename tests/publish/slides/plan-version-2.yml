# Every key of version 2. Lecturers keep such files, so this one must always read the same.
version: 2
title: Marges et noyaux
lang: fr
known:
  - chapter: 6
    slides: canonical-scaling
meetings:
  - content:
      - outline
      - part: 'Marges & 100% de a_b \ c'
      - chapter: 6
        sections: opening
        slides: [primal]
        without: [06-uniqueness]
      - figure: 06-width
        title: La largeur
        notes: À *dire*.
      - exercise: 6.2
      - solution: 6.2
      - summary: Bilan
      - break: 10
      - part: Dualité
        content:
          - question: 7.1
          - slide: |
              ### Un mot

              Le dual.
            point: Le dual est *concave*.
          - figure: 07-saddle
            slide: Un col.
          - markdown: mine.md
            slides: two
          - quiz: mine.toml
      - summary
  - lang: en
    content:
      - chapter: 7
        slides: multipliers
      - break:
        title: Coffee
      - mine.md
