unit_tests = ['codes', 'conform', 'dialects', 'expansion', 'fixtures', 'formats', 'large', 'samples',
              'table', 'workbooks', 'write']
unit_sources = files('packing.c', 'reading.c')
unit_deps = codec_deps
