"""The seeded problems of a sheet, and their verification: mathematics, in no output format."""
