<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="crag" tilewidth="96" tileheight="56" tilecount="1" columns="1">
 <image source="../art/crag.png" width="96" height="56"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="32" height="48"/>
   <object id="2" x="64" y="8" width="32" height="48"/>
   <object id="3" x="32" y="8" width="32" height="32"/>
  </objectgroup>
 </tile>
</tileset>
