# SHIM
from ddz._storage.record_files import create as create
from ddz._storage.record_files import read_lines as read_lines
from ddz._storage.record_files import read_records as read_records
from ddz._storage.record_files import record_with as record_with
from ddz._storage.record_files import records_in as records_in
from ddz._storage.record_files import sniffed as sniffed
