<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="rock" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="../art/rock.png" width="256" height="80"/>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="6" duration="600"/>
   <frame tileid="7" duration="600"/>
  </animation>
 </tile>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="33" duration="300"/>
   <frame tileid="49" duration="300"/>
   <frame tileid="65" duration="300"/>
  </animation>
 </tile>
 <tile id="34">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="34" duration="300"/>
   <frame tileid="50" duration="300"/>
   <frame tileid="66" duration="300"/>
  </animation>
 </tile>
 <tile id="35">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="35" duration="300"/>
   <frame tileid="51" duration="300"/>
   <frame tileid="67" duration="300"/>
  </animation>
 </tile>
 <tile id="36">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="36" duration="300"/>
   <frame tileid="52" duration="300"/>
   <frame tileid="68" duration="300"/>
  </animation>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="37" duration="300"/>
   <frame tileid="53" duration="300"/>
   <frame tileid="69" duration="300"/>
  </animation>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="38" duration="300"/>
   <frame tileid="54" duration="300"/>
   <frame tileid="70" duration="300"/>
  </animation>
 </tile>
 <tile id="39">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="39" duration="300"/>
   <frame tileid="55" duration="300"/>
   <frame tileid="71" duration="300"/>
  </animation>
 </tile>
 <tile id="40">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="40" duration="300"/>
   <frame tileid="56" duration="300"/>
   <frame tileid="72" duration="300"/>
  </animation>
 </tile>
 <tile id="41">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="41" duration="300"/>
   <frame tileid="57" duration="300"/>
   <frame tileid="73" duration="300"/>
  </animation>
 </tile>
 <tile id="42">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="42" duration="300"/>
   <frame tileid="58" duration="300"/>
   <frame tileid="74" duration="300"/>
  </animation>
 </tile>
 <tile id="43">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="43" duration="300"/>
   <frame tileid="59" duration="300"/>
   <frame tileid="75" duration="300"/>
  </animation>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="44" duration="300"/>
   <frame tileid="60" duration="300"/>
   <frame tileid="76" duration="300"/>
  </animation>
 </tile>
 <tile id="45">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="45" duration="300"/>
   <frame tileid="61" duration="300"/>
   <frame tileid="77" duration="300"/>
  </animation>
 </tile>
 <tile id="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="46" duration="300"/>
   <frame tileid="62" duration="300"/>
   <frame tileid="78" duration="300"/>
  </animation>
 </tile>
 <tile id="47">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="47" duration="300"/>
   <frame tileid="63" duration="300"/>
   <frame tileid="79" duration="300"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="terrain" type="corner" tile="-1">
   <wangcolor name="floor" color="#505880" tile="-1" probability="1"/>
   <wangcolor name="water" color="#2070a8" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="34" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="35" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="38" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="39" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="40" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="42" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="43" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="44" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="46" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="47" wangid="0,2,0,2,0,2,0,2"/>
  </wangset>
 </wangsets>
</tileset>
