unit_tests = ['apply', 'sheet']
unit_sources = files('../engine/import/joined.c')
