unit_tests = ['codes', 'conform', 'dialects', 'fixtures', 'large', 'samples', 'table', 'write']
unit_sources = files('reading.c')
