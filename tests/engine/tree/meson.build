unit_tests = ['bins', 'cart', 'crew', 'histogram', 'newton', 'partition', 'route', 'sort', 'store']
unit_sources = files('specimen.c')
