"""What platforms and people call the columns of a roster, and its rows that are no students."""

import re
import unicodedata


def fold(text: str) -> str:
    """A heading without its case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _folded(headings: str) -> list[str]:
    return [fold(heading) for heading in headings.split(",")]


# Each list is in order of preference.
FIRST = _folded(
    """First name, First names, Given name, Given names, Forename, Forenames, First,
    Student first name, Prénom, Prénoms, Prénom usuel"""
)
LAST = _folded(
    """Last name, Surname, Family name, Last, Student last name, Student surname, Nom de famille,
    Nom d'usage, Nom usuel, Nom"""
)
WHOLE = _folded(
    """Full name, Student name, Name, Names, First name / Last name, First name / Surname,
    Last name / First name, Nom complet, Nom et prénom, Nom prénom, Prénom et nom, Prénom nom,
    Nom de l'étudiant, Student, Students, Participant, Participants, Étudiant, Étudiants,
    Étudiant(e), Élève, Élèves, Nom, Noms"""
)
IDENTIFIERS = _folded(
    """Student ID, Student number, Student no, ID number, SIS User ID, Registration number,
    Matriculation number, Candidate number, Numéro d'identification, Numéro d'étudiant,
    Numéro étudiant, N° étudiant, N° d'étudiant, Code étudiant, Matricule, Identifier, Identifiant,
    ID, User ID, Username, Nom d'utilisateur, SIS Login ID, Login, Email address, Email, Mail,
    Student email, Adresse de courriel, Adresse e-mail, Adresse mail, Courriel"""
)
KNOWN = {*FIRST, *LAST, *WHOLE, *IDENTIFIERS}

_SUMMARIES = _folded(
    """Points Possible, Points possibles, Points, Date, Class average, Average, Total, Moyenne,
    Moyenne de la classe"""
)
_TEST_STUDENTS = _folded("Student Test, Test Student, Étudiant test, Test étudiant")


def is_no_student(name: str, identifier: str) -> bool:
    """Whether a row is a comment, a gradebook's own, or Canvas's or Blackboard's test student."""
    if fold(name) in _TEST_STUDENTS or re.search("_previewuser$", name, re.IGNORECASE):
        return True
    is_comment = name.startswith(("#", "sep=")) or not fold(name)
    return not identifier and (is_comment or fold(name) in _SUMMARIES)
