"""How large the parts of a source may be. Each limit lies well above anything in Wikipedia."""

TERM_CHARACTERS = 1_000  # MediaWiki allows titles of 255 bytes; Neo4j indexes keys of 8 kB
PAGE_CHARACTERS = 8_000_000  # MediaWiki allows 2 MiB
RECORD_BYTES = 64 << 20  # of a revision in XML or a row of a table; a file with a longer one is refused
DOCUMENT_BYTES = 512 << 20  # of a PDF, a workbook or the like, which a library reads whole
COMPRESSION_RATIO = 500  # Wikipedia's dumps have 5
TEMPLATE_DEPTH = 40
XML_DEPTH = 50
LEAD_CHARACTERS = 5_000  # the rest of a longer first paragraph is not read
