from fairgen.formats import Format

FORMATS: tuple[Format, ...] = ()
