# Every key of version 1. Lecturers keep such files, so this one must always read the same.
version: 1
title: Margins & kernels
author: Département d'informatique
date: 2027-01-12
logo: our logo.png
minutes: 60
meetings:
  - content: [06, 08]
  - title: 'Second: <b> costs $5 & $6, 100% *sure*'
    author: ""
    date: 19/01/2027
    minutes: 45
    logo:
    content:
      - chapter: soft-margin
        sections: [hinge, slacks]
      - notebook: mes séances/déjà vu.ipynb
        sections: second-part
      - chapter: 06-hard-margin
        without: [opening, code]
      - mes séances/déjà vu.ipynb
