unit_tests = ['conventions', 'join', 'faults', 'guess', 'samples']
unit_sources = files('joined.c')
