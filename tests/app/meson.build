unit_tests = ['job', 'session', 'table-source', 'undo', 'reload']
unit_deps = [app_dep]
unit_sources = files('random-edits.c')
