<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tutti-project">
    <comment>Tutti project</comment>
    <comment xml:lang="ko">Tutti 프로젝트</comment>
    <icon name="org.tutti.Tutti"/>
    <glob pattern="*.tutti"/>
    <magic priority="60">
      <match type="string" offset="8" value="TUTTIPRJ"/>
    </magic>
  </mime-type>
</mime-info>
