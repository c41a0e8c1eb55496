<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="trees" tilewidth="32" tileheight="48" tilecount="3" columns="3">
 <image source="../art/trees.png" width="96" height="48"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="32" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="32" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="32" width="16" height="16"/>
  </objectgroup>
 </tile>
</tileset>
