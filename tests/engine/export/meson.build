unit_tests = ['sheet']
unit_sources = files('../members/joined.c')
