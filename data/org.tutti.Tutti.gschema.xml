<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.tutti.Tutti" path="/org/tutti/Tutti/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Window width</summary>
    </key>
    <key name="window-height" type="i">
      <default>820</default>
      <summary>Window height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="recent-files" type="aaay">
      <default>[]</default>
      <summary>The sets of files that were opened together, latest first</summary>
    </key>
    <key name="last-encoding" type="s">
      <default>''</default>
      <summary>The encoding to offer first for a file that is not UTF-8</summary>
    </key>
  </schema>
</schemalist>
