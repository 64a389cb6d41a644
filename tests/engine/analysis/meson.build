unit_tests = ['analysis', 'changes', 'edits', 'fits', 'studies']
