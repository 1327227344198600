"""Makes the word index of a record's passages and definitions, a batch of articles at a time."""

from __future__ import annotations

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from entailgraph.graph import evidence, names
from entailgraph.graph.search import words, words_text
from entailgraph.graph.search.array_files import Array, ArrayWriter, DamagedCacheError, map_arrays
from entailgraph.graph.search.texts import write_encoded
from entailgraph.graph.search.words_text import AFTER_MARK, CAPITAL, INDEFINITE, JOINT, OPENS, STEM_SHIFT
from entailgraph.graph.stems import stem

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_BATCH = 1 << 17  # passages
_ARTICLES_AT_ONCE = 1 << 16  # sorting the passages of a million at once does not fit in memory, even with spilling
_KEPT_SPELLINGS = 1 << 20
_BREAK, _STOP = 1, 2  # the bytes that are left after a word where a mark ends a name, or may end a sentence
_SHORT_FORM = 2  # letters; the full stop after such a word ends no sentence
_PASSED_ON = JOINT | AFTER_MARK | OPENS
_YEARS = range(1000, 2100)
_STARTS = ".starts.npy"  # beside each run: where its passages begin

# It reads the tables `terms` and the views `term_file` and `passage_file`.
_ARTICLES = """
    CREATE TABLE articles AS
    SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS article, id, name
    FROM terms
    WHERE name IN (SELECT term FROM passage_file UNION SELECT name FROM term_file WHERE definition IS NOT NULL)
"""
_RANGES = "SELECT min(name), max(name) FROM articles GROUP BY article // $size ORDER BY ALL"
_FINGERPRINT = """
    SELECT count(*), coalesce(bit_xor(md5_number_lower(name || coalesce(definition, ''))), 0)
    FROM term_file SEMI JOIN articles USING (name)
"""
# The files are sorted by name, so a range of names reads only its own part of them.
_PASSAGES = f"""
    WITH these AS MATERIALIZED (
        FROM articles WHERE name BETWEEN $first AND $last
    ), kept AS MATERIALIZED (
        SELECT article, part, coalesce(label, '') AS label, text, file_row_number + 1 AS row
        FROM passage_file JOIN these ON term = name WHERE term BETWEEN $first AND $last
    ), openings AS NOT MATERIALIZED (
        SELECT *, length(regexp_extract(text, $first_sentence)) AS cut FROM kept WHERE part = '{evidence.OPENING}'
    )
    SELECT article, place::UTINYINT, label, coalesce(text, ''), row::UINTEGER FROM (
        SELECT article, {words.TITLE} AS place, '' AS label, name AS text, {words.NO_ROW} AS row FROM these
        UNION ALL
        SELECT article, {words.FIRST_SENTENCE}, '', definition, {words.NO_ROW} FROM term_file JOIN these USING (name)
        WHERE definition IS NOT NULL AND term_file.name BETWEEN $first AND $last
            AND article NOT IN (SELECT article FROM kept WHERE part = '{evidence.OPENING}')
        UNION ALL
        SELECT article, unnest([{words.FIRST_SENTENCE}, {words.OPENING}]), '',
            unnest(if(cut > 0, [text[:cut], text[cut + 1:]], [text, ''])), row
        FROM openings
        UNION ALL
        SELECT article, {words.FIELD}, label, unnest(string_split(text, '; ')), row
        FROM kept WHERE part = '{evidence.FIELD}'
        UNION ALL
        SELECT article, if(part = '{evidence.LINK}', {words.LINK}, {words.CATEGORY}), '', text, row
        FROM kept WHERE part IN ('{evidence.LINK}', '{evidence.CATEGORY}')
    )
    WHERE text <> '' OR place = {words.TITLE}
    ORDER BY article, place, row, hash(text)
"""


def write_word_index(database: DuckDBPyConnection, folder: Path, earlier: Path | None) -> Array:
    """Write the index, or copy an `earlier` one of the same passages. Gives the term of each of its articles."""
    database.execute(_ARTICLES)
    facts = {"version": words.VERSION, "text": True, "articles": list(database.sql(_FINGERPRINT).fetchall()[0])}
    terms = np.asarray(database.sql("SELECT id FROM articles ORDER BY article").fetchnumpy()["id"])
    if not (earlier and _copied(earlier, folder, facts)):
        writer = ArrayWriter(folder)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            index = _IndexWriter(writer, Path(scratch), len(terms))
            for first, last in database.execute(_RANGES, {"size": _ARTICLES_AT_ONCE}).fetchall():
                values = {"first": first, "last": last, "first_sentence": f"(?s)^.*?{words.SENTENCE_END}"}
                for batch in database.sql(_PASSAGES, params=values).to_arrow_reader(_BATCH):
                    index.add(*batch.columns)
            index.finish()
        writer.finish(facts, [])
    database.execute("DROP TABLE articles")
    return terms


def _copied(earlier: Path, folder: Path, facts: dict[str, object]) -> bool:
    with suppress(DamagedCacheError):
        if map_arrays(earlier)[1] == facts:
            if earlier != folder:
                shutil.rmtree(folder, ignore_errors=True)  # a reader may still have the old files mapped
                shutil.copytree(earlier, folder)
            return True
    return False


class _IndexWriter:
    """Sorts each batch's words into a run on disk, and then deals the runs out to their words."""

    def __init__(self, writer: ArrayWriter, scratch: Path, articles: int) -> None:
        self._writer, self._scratch = writer, scratch
        self._stems: dict[str, int] = {str(year): number for number, year in enumerate(_YEARS)}
        self._labels: dict[str, int] = {"": 0, words.PLURAL: 1, words.SINGULAR: 2}
        self._spellings: dict[str, int] = {}
        self._runs: list[tuple[Path, int]] = []  # each with its first position
        self._position = 0
        self._counts = np.zeros((3, 0), np.int64)  # of each stem: anywhere, in running text, and there with a capital
        self._starts = np.zeros(articles + 1, np.int64)
        self._places = np.zeros(articles, np.uint8)
        self._years = np.full((2, articles), words.NO_YEAR, np.int16)
        for name, dtype in (("places", np.uint8), ("labels", np.int32), ("rows", np.uint32)):
            writer.append(f"passage.{name}", np.empty(0, dtype))
        self._title_keys = np.zeros(articles, np.uint64)

    def add(self, *columns: pa.Array) -> None:
        articles, places, rows = (_numbers(columns[at]) for at in (0, 1, 4))
        passages, marked = self._words_of(columns[3])
        codes = (marked >> STEM_SHIFT) - 1 << 1 | (marked & CAPITAL > 0)
        sizes = np.bincount(passages, minlength=len(places)) + 1
        starts = self._position + sizes.cumsum() - sizes
        offsets = np.arange(len(passages)) + passages  # from the batch's first position
        run = np.sort(codes >> 1 << 32 | offsets << 1 | codes & 1)
        self._runs.append((self._scratch / f"{len(self._runs)}.npy", self._position))
        np.save(self._runs[-1][0], run)
        np.save(self._runs[-1][0].with_suffix(_STARTS), starts)
        text = np.zeros(sizes.sum(), np.uint32)
        text[offsets] = np.minimum(marked, words_text.LAST_STEM << STEM_SHIFT | marked & (1 << STEM_SHIFT) - 1)
        self._writer.append("text", text)
        titled, title_starts = articles[places == words.TITLE], starts[places == words.TITLE]
        self._starts[titled] = title_starts
        self._title_keys[titled] = words_text.title_keys(text, title_starts - self._position)
        self._position += int(sizes.sum())

        in_text = ((places == words.FIRST_SENTENCE) | (places == words.OPENING))[passages]
        told = codes[in_text]
        counts = [np.bincount(part >> 1, minlength=len(self._stems)) for part in (codes, told, told[told & 1 > 0])]
        self._counts = np.pad(self._counts, ((0, 0), (0, len(self._stems) - self._counts.shape[1]))) + counts
        is_year = told >> 1 < len(_YEARS)
        self._note_years(articles[passages[in_text][is_year]], _YEARS.start + (told[is_year] >> 1))
        np.bitwise_or.at(self._places, articles, 1 << places)
        labels = self._labels_of(columns[2], columns[3], places)
        for name, values in (("places", places), ("labels", labels), ("rows", rows)):
            self._writer.append(f"passage.{name}", values)

    def _words_of(self, texts: pa.Array) -> tuple[Array, Array]:
        """For each word: its passage, and its number in the text."""
        import pyarrow.compute as pc

        split = pc.ascii_split_whitespace(_without_punctuation(texts))
        encoded = split.flatten().dictionary_encode()
        if len(self._spellings) > _KEPT_SPELLINGS:
            self._spellings.clear()
        known, spellings = self._spellings.get, encoded.dictionary.to_pylist()
        codes = np.array([known(spelling) or self._code_of(spelling) for spelling in spellings], np.int64)
        codes, passages = codes[_numbers(encoded.indices)], _numbers(pc.list_parent_indices(split))
        is_said = codes > 0  # runs of marks leave empty words
        codes, passages = codes[is_said], passages[is_said]
        is_kept = codes >> STEM_SHIFT > 0
        return passages[is_kept], (codes & ~_PASSED_ON | _marks_from_before(codes, passages))[is_kept]

    def _code_of(self, spelling: str) -> int:
        """A word's number in the text, but with the marks that it passes on to the next. A skipped word has no stem."""
        bare = spelling.replace(chr(_BREAK), "").replace(chr(_STOP), "")
        word = bare.lower() if bare.isascii() else "".join(names.plain_words(bare))
        code = words_text.JOINTS.get(word, 0) | AFTER_MARK * (bare != spelling)
        code |= OPENS * (chr(_STOP) in spelling and (len(bare) > _SHORT_FORM or not bare.istitle()))
        if word and word not in words.SKIPPED:
            word_stem = stem.__wrapped__(word)
            code |= self._stems.setdefault(word_stem, len(self._stems)) + 1 << STEM_SHIFT
            code |= CAPITAL * (bare != bare.lower()) | words_text.ENDS_IN_S * (word[-1] == "s" != word_stem[-1])
        self._spellings[spelling] = code
        return code

    def _labels_of(self, labels: pa.Array, texts: pa.Array, places: Array) -> Array:
        encoded = labels.dictionary_encode()
        numbers = [self._labels.setdefault(label, len(self._labels)) for label in encoded.dictionary.to_pylist()]
        found = np.array(numbers, np.int32)[_numbers(encoded.indices)]
        for at in np.flatnonzero(places == words.CATEGORY).tolist():
            name = texts[at].as_py().lower()
            found[at] = self._labels[words.SINGULAR if names.singular_phrase(name) == name else words.PLURAL]
        return found

    def _note_years(self, articles: Array, years: Array) -> None:
        for noted in self._years:
            is_open = noted[articles] == words.NO_YEAR
            articles, years = articles[is_open], years[is_open]
            is_first = np.diff(articles, prepend=-1) > 0
            noted[articles[is_first]] = years[is_first]
            articles, years = articles[~is_first], years[~is_first]

    def finish(self) -> None:
        writer, dtype = self._writer, np.uint32 if self._position < 1 << 31 else np.int64
        anywhere, in_text, capitals = np.pad(self._counts, ((0, 0), (0, len(self._stems) - self._counts.shape[1])))
        offsets = np.concatenate([[0], anywhere.cumsum()])
        self._write_postings(offsets, dtype)
        writer.append("text", np.zeros(1, np.uint32))
        titled = self._title_keys.argsort(kind="stable")
        writer.append("title.keys", self._title_keys[titled])
        writer.append("title.articles", titled.astype(np.uint32))
        writer.append("stem.starts", offsets.astype(dtype))
        percents = np.where(in_text, 100 * capitals // in_text.clip(1), words.UNKNOWN_CASE)
        writer.append("stem.capitals", percents.astype(np.uint8))
        for name, texts in (("stem", self._stems), ("label", self._labels)):
            write_encoded(writer, name, [[text.encode() for text in texts]])
        for path, _ in self._runs:
            writer.append("passage.starts", np.load(path.with_suffix(_STARTS)).astype(dtype))
        writer.append("passage.starts", np.array([self._position], dtype))
        self._starts[-1] = self._position
        writer.append("article.starts", self._starts.astype(dtype))
        for name, values in zip(("places", "first_years", "second_years"), (self._places, *self._years), strict=True):
            writer.append(f"article.{name}", values)

    def _write_postings(self, offsets: Array, dtype: type) -> None:
        postings = np.memmap(self._scratch / "postings", dtype, "w+", shape=max(int(offsets[-1]), 1))
        free = offsets[:-1].copy()
        for path, position in self._runs:
            run = np.load(path)
            counts = np.bincount(run >> 32, minlength=len(free))
            shifts = free - (counts.cumsum() - counts)
            postings[shifts[run >> 32] + np.arange(len(run))] = (run & 0xFFFFFFFF) + 2 * position
            free += counts
        self._writer.append("postings", postings[: offsets[-1]])


def _marks_from_before(codes: Array, passages: Array) -> Array:
    """What each word takes from the word before it, and from the one before that if the first is skipped."""
    last, earlier = np.zeros((2, len(codes)), np.uint8)
    last[1:] = (codes[:-1] & (_PASSED_ON | CAPITAL)) * (passages[:-1] == passages[1:])
    earlier[1:] = last[:-1] * ((last[1:] & JOINT > 0) & (passages[:-1] == passages[1:]))
    joints = np.where((last & JOINT >= INDEFINITE) & (earlier & JOINT > 0), earlier, last) & JOINT
    continues = (last & (CAPITAL | AFTER_MARK) == CAPITAL) & (codes & CAPITAL > 0)
    return joints | (last | earlier) & (AFTER_MARK | OPENS) | continues * np.uint8(words_text.CONTINUES)


def _numbers(column: pa.Array) -> Array:
    return np.from_dlpack(column)  # to_numpy would import pandas


def _without_punctuation(texts: pa.Array) -> pa.Array:
    """The texts with spaces for ASCII's marks, and for the dashes, quotes and spaces of Latin-1 and of Unicode."""
    _, offsets, content = texts.buffers()
    kept = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
    data = np.frombuffer(bytearray(content).translate(kept), np.uint8)
    left = bytes(_STOP if byte in b".!?" else _BREAK * (byte in b',;:)"') for byte in range(256))
    marks = np.frombuffer(bytearray(content).translate(left), np.uint8)
    ends = np.flatnonzero((marks[:-1] > 0) & (data[1:] == 32))
    data[ends] = marks[ends]
    data[:-1][(data[:-1] == 32) & (np.frombuffer(content, np.uint8)[1:] == ord("("))] = _BREAK
    latin, general = np.flatnonzero(data == 0xC2), np.flatnonzero(data == 0xE2)
    general = general[data.take(general + 1, mode="clip") == 0x80]
    data.put(np.concatenate([latin, latin + 1, general, general + 1, general + 2]), 32, mode="clip")
    return pa.Array.from_buffers(texts.type, len(texts), [None, offsets, pa.py_buffer(data)], offset=texts.offset)
