unit_tests = ['edits', 'job', 'korean', 'session', 'table-source']
unit_deps = [app_dep]
