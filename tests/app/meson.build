unit_tests = ['edits', 'job', 'session', 'table-source']
unit_deps = [app_dep]
