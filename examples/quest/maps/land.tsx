<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="land" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="../art/land.png" width="256" height="96"/>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="600"/>
   <frame tileid="4" duration="600"/>
  </animation>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="49" duration="300"/>
   <frame tileid="65" duration="300"/>
   <frame tileid="81" duration="300"/>
  </animation>
 </tile>
 <tile id="50">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="50" duration="300"/>
   <frame tileid="66" duration="300"/>
   <frame tileid="82" duration="300"/>
  </animation>
 </tile>
 <tile id="51">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="51" duration="300"/>
   <frame tileid="67" duration="300"/>
   <frame tileid="83" duration="300"/>
  </animation>
 </tile>
 <tile id="52">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="52" duration="300"/>
   <frame tileid="68" duration="300"/>
   <frame tileid="84" duration="300"/>
  </animation>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="53" duration="300"/>
   <frame tileid="69" duration="300"/>
   <frame tileid="85" duration="300"/>
  </animation>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="54" duration="300"/>
   <frame tileid="70" duration="300"/>
   <frame tileid="86" duration="300"/>
  </animation>
 </tile>
 <tile id="55">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="55" duration="300"/>
   <frame tileid="71" duration="300"/>
   <frame tileid="87" duration="300"/>
  </animation>
 </tile>
 <tile id="56">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="56" duration="300"/>
   <frame tileid="72" duration="300"/>
   <frame tileid="88" duration="300"/>
  </animation>
 </tile>
 <tile id="57">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="57" duration="300"/>
   <frame tileid="73" duration="300"/>
   <frame tileid="89" duration="300"/>
  </animation>
 </tile>
 <tile id="58">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="58" duration="300"/>
   <frame tileid="74" duration="300"/>
   <frame tileid="90" duration="300"/>
  </animation>
 </tile>
 <tile id="59">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="59" duration="300"/>
   <frame tileid="75" duration="300"/>
   <frame tileid="91" duration="300"/>
  </animation>
 </tile>
 <tile id="60">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="60" duration="300"/>
   <frame tileid="76" duration="300"/>
   <frame tileid="92" duration="300"/>
  </animation>
 </tile>
 <tile id="61">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="61" duration="300"/>
   <frame tileid="77" duration="300"/>
   <frame tileid="93" duration="300"/>
  </animation>
 </tile>
 <tile id="62">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="62" duration="300"/>
   <frame tileid="78" duration="300"/>
   <frame tileid="94" duration="300"/>
  </animation>
 </tile>
 <tile id="63">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="63" duration="300"/>
   <frame tileid="79" duration="300"/>
   <frame tileid="95" duration="300"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="terrain" type="corner" tile="-1">
   <wangcolor name="grass" color="#58b850" tile="-1" probability="1"/>
   <wangcolor name="path" color="#f8d0a0" tile="-1" probability="1"/>
   <wangcolor name="hedge" color="#185050" tile="-1" probability="1"/>
   <wangcolor name="water" color="#2070a8" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="18" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="21" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="22" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="23" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="24" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="26" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="27" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="28" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="30" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="31" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="33" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="34" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="35" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="38" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="39" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="40" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="42" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="43" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="44" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="46" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="47" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="49" wangid="0,1,0,1,0,1,0,4"/>
   <wangtile tileid="50" wangid="0,4,0,1,0,1,0,1"/>
   <wangtile tileid="51" wangid="0,4,0,1,0,1,0,4"/>
   <wangtile tileid="52" wangid="0,1,0,1,0,4,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,1,0,4,0,4"/>
   <wangtile tileid="54" wangid="0,4,0,1,0,4,0,1"/>
   <wangtile tileid="55" wangid="0,4,0,1,0,4,0,4"/>
   <wangtile tileid="56" wangid="0,1,0,4,0,1,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,4,0,1,0,4"/>
   <wangtile tileid="58" wangid="0,4,0,4,0,1,0,1"/>
   <wangtile tileid="59" wangid="0,4,0,4,0,1,0,4"/>
   <wangtile tileid="60" wangid="0,1,0,4,0,4,0,1"/>
   <wangtile tileid="61" wangid="0,1,0,4,0,4,0,4"/>
   <wangtile tileid="62" wangid="0,4,0,4,0,4,0,1"/>
   <wangtile tileid="63" wangid="0,4,0,4,0,4,0,4"/>
  </wangset>
 </wangsets>
</tileset>
