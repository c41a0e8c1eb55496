<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="gate" tilewidth="32" tileheight="32" tilecount="1" columns="1">
 <image source="../art/gate.png" width="32" height="32"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16" width="32" height="16"/>
  </objectgroup>
 </tile>
</tileset>
