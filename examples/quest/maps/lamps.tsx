<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="lamps" tilewidth="16" tileheight="40" tilecount="5" columns="5">
 <image source="../art/lamps.png" width="80" height="40"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="24" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="24" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="300"/>
   <frame tileid="2" duration="300"/>
  </animation>
 </tile>
 <tile id="3">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="24" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="3" duration="200"/>
   <frame tileid="4" duration="200"/>
  </animation>
 </tile>
</tileset>
