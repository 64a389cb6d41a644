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
  <mime-type type="application/x-stata-dta">
    <comment>Stata dataset</comment>
    <comment xml:lang="ko">Stata 데이터셋</comment>
    <glob pattern="*.dta"/>
  </mime-type>
  <mime-type type="application/x-sas-data">
    <comment>SAS dataset</comment>
    <comment xml:lang="ko">SAS 데이터셋</comment>
    <glob pattern="*.sas7bdat"/>
  </mime-type>
  <mime-type type="application/x-xgboost-model">
    <comment>XGBoost model</comment>
    <comment xml:lang="ko">XGBoost 모델</comment>
    <glob pattern="*.ubj"/>
    <magic priority="60">
      <match type="string" offset="10" value="learner{"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-lightgbm-model">
    <comment>LightGBM model</comment>
    <comment xml:lang="ko">LightGBM 모델</comment>
    <sub-class-of type="text/plain"/>
    <magic priority="60">
      <match type="string" offset="0" value="tree\nversion="/>
    </magic>
  </mime-type>
</mime-info>
