unit_tests = ['bins', 'cart', 'crew', 'histogram', 'newton', 'partition', 'route', 'sort']
unit_sources = files('specimen.c')
