unit_tests = ['apply', 'sheet']
unit_sources = files('../members/joined.c')
