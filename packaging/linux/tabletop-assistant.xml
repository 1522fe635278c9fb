<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ttgame">
    <comment>Tabletop Assistant game</comment>
    <icon name="tabletop-assistant"/>
    <glob pattern="*.ttgame"/>
    <magic priority="80">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="TTGA"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
