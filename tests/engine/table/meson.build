unit_tests = ['dialects', 'fixtures', 'large', 'samples', 'table', 'write']
unit_sources = files('reading.c')
