"""Why a file, or a row of one, can't be read or written."""

from ddz_core.base.errors import Reason


class FileReason(Reason):
    STANDARD_INPUT = "standard_input", "standard input"
    OPEN_FILE = "open_file", "the open file"
    WANTED_FILE = "wanted_file", "a path or an open file"
    IN_FILE = "in_file", "can't read {file}: {cause}"
    AT_LINE = "at_line", "line {line_number}: {cause}"
    AT_FILE_LINE = "at_file_line", "{file}, line {line_number}: {cause}"

    UNREADABLE = "file_unreadable", "can't read {file}: {system_error}"
    UNWRITABLE = "file_unwritable", "can't write {file}: {system_error}"
    EXISTS = "file_exists", "{file} exists, and is left as it is"
    EMPTY = "file_empty", "it is empty"

    UNKNOWN_ENCODING = (
        "unknown_encoding",
        "{encoding:quoted} is no encoding; some are utf-8, gb18030, big5, cp1251 and cp1252",
    )
    ALREADY_TEXT = "already_text", "a file that is open as text takes no encoding"
    NOT_TEXT = "not_text", "it isn't text; if it is a workbook, save the sheet as CSV, and if an archive, unpack it"
    UNDECODABLE = "undecodable", "it has bytes that aren't {encoding}"

    LONG_ROW = "long_row", "it has more than {most:,} characters"
    ENDLESS_ROW = "endless_row", "line {line_number} goes on and on: a row has at most {most:,} characters"
    LONG_RECORD = "long_record_in_file", "a record has at most {most:,} characters"
    TOO_MANY_COLUMNS = "too_many_columns", "it has more than {most:,} columns"
    TOO_MANY_CELLS = (
        "too_many_cells",
        "it has {cells} cells and the header {columns}; a cell with {delimiter:quoted} in it must be in quotes",
    )
    OPEN_QUOTE = "open_quote", "a quote is not closed within {lines} lines and {most:,} characters"

    NOT_JSON = "row_not_json", "it isn't JSON, from character {character} on"
    NOT_AN_OBJECT = "row_not_an_object", "it isn't a JSON object with some keys"
    JSON_CUT_SHORT = "json_cut_short", "the file ends before its JSON does"
    TOO_DEEP = "row_too_deep", "it nests more than {most} deep"
    LONG_NUMBER = "row_long_number", "it has a number with too many digits"
    KEY_TWICE = "row_key_twice", "it has the key {key:quoted} twice"
