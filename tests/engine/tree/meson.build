unit_tests = ['bins', 'cart', 'histogram', 'newton', 'partition', 'route', 'sort', 'store']
unit_sources = files('specimen.c')
