<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="people" tilewidth="16" tileheight="24" tilecount="7" columns="7">
 <image source="../art/people.png" width="112" height="24"/>
 <tile id="0">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="600"/>
   <frame tileid="1" duration="600"/>
  </animation>
 </tile>
 <tile id="2">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="16"/>
  </objectgroup>
  <animation>
   <frame tileid="2" duration="400"/>
   <frame tileid="3" duration="400"/>
  </animation>
 </tile>
 <tile id="4">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="16"/>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="16"/>
  </objectgroup>
 </tile>
</tileset>
