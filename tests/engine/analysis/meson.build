unit_tests = ['analysis', 'edits', 'fits', 'studies']
