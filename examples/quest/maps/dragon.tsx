<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="dragon" tilewidth="32" tileheight="28" tilecount="4" columns="4">
 <image source="../art/dragon.png" width="128" height="28"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="12" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="300"/>
   <frame tileid="1" duration="300"/>
  </animation>
 </tile>
 <tile id="2">
  <animation>
   <frame tileid="2" duration="300"/>
   <frame tileid="3" duration="300"/>
  </animation>
 </tile>
</tileset>
