// Written by wick compile. Do not edit.
export default {
format: 2,
units: {
// The top level
"-1.0": () => ({
links: [["function","main","main",null],["top"],["function","main","total",null],["global","last"],["literal","n"],["function","test","print","display"],["function","test","fail",""]],
factory(H,K,X){
"use strict";return((X,refuel,MapObject,NewBuffer,Closure,k2,remainder,addEntry,k3,StringOf,k4,StringObject,StringConcat,k5,callFunction,PARAMETERS,nativeThrew,finishNative,k6,k0,Exit,F,M,P)=>(function self(m,d,c){
var f=m.fuel,t,u,a4,z0,z1,s,a13,a14,a14_,a1,z2,z3,a5,a7,a6,a6_103,q,z4,z5,z6,a5_,b5,b4,b3,b2,b1,v0,b1_,v1,v2,v3,g=m.globals,a11,p0,a8;
E:{

if((d+=1048576)>=536870912||(d&262143)+1>=m.maxDepth||f<1018&&(f=refuel(m,f))<18){s=14;break E;}
I1:{
if((m.room-=256)<0)return X(m,d,f,0);
a4=new MapObject();
m.fuel=f-8|0;t=NewBuffer(m,7);if((f=m.fuel)<18){s=1;z0=t;z1=a4;break E;}
a13=t;
if((m.room-=160)<0)return X(m,d,f,2,a13,a4);
a14_=new Closure(k2,0,200,7,[200]);
a14=a14_;
f=f-2|0;a1=0;S1B2:{
S1L1:for(;;){
if(f<1018&&(a1+=f-f,(f=refuel(m,f))<18)){s=3;z0=a14;z1=a13;z2=a4;z3=a1;break E;}
a5=(a1|0)===a1?(a1|0)%((7)|0)|0:remainder(a1,(7))|0;
O:{G:{if(!(a5<a13.bytes.length))break G;
if(!(a1<256))break G;
break O;}return X(m,d,f,4,a14,a13,a5,a4,a1);}
a13.bytes[a5]=a1;
O:{G:{if((t=a13.bytes[a5])===undefined)break G;
a7=t;
if((m.room-=144)<0)break G;
a6_103=a7;
a6=[a6_103];
q=a4.findPrimitive(a5);
break O;}return X(m,d,f,5,a14,a13,a5,a4,a1);}
if(q!==0)a4.entries[q]=a6;else{m.fuel=f-7|0;t=addEntry(m,a4,a5,a6);if((f=m.fuel)<18){s=6;z0=t;z1=a14;z2=a13;z3=a6;z4=a5;z5=a4;z6=a1;break E;}f+=7;}
q=a4.findPrimitive(a5);
O:{G:{if(q===0)break G;
a6=a4.entries[q];
if(a6===null)break G;
if((t=a6[(0)])===undefined)break G;
a5_=t;
break O;}return X(m,d,f,7,a14,a13,a5,a4,a1);}
a5=a5_;
b5=a14.rest?.[0]??null;b4=a14.c2;b3=a14.c1;b2=a14.c0;b1=a5_;I2:{
O:{G:{if(typeof b1!=="number")break G;
if(typeof b2!=="number")break G;
b1_=v0=b1+b2;
if(typeof b3!=="number")break G;
b1_=v1=b1_+b3;
if(typeof b4!=="number")break G;
b1_=v2=b1_+b4;
if(typeof b5!=="number")break G;
b1_=v3=b1_+b5;
if(v3-v3!==0)break G;
break O;}return X(m,d,f,8,a14,a13,a4,a1,b5,b4,b3,b2,b1);}
t=b1_;break I2;
}
a5=t;
g[k3]=a5;
a5=g[k3];
m.fuel=f-18|0;t=StringOf(m,a5);if((f=m.fuel)<18){s=9;z0=t;z1=a14;z2=a13;z3=a5;z4=a4;z5=a1;break E;}
a11=t;
if((t=k4.text.length)+(u=a11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(k4.text+a11.text,k4.scalars+a11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,k4,a11);if((f=m.fuel)<18){s=10;z0=t;z1=a14;z2=a13;z3=a11;z4=a4;z5=a1;break E;}f+=2;}
a11=t;
m.fuel=f-5|0;if((u=k5.native).needsFrames)t=callFunction(m,d+2,k5,[a11]);else{m.depth=d+2;m.runningNative=u.index;try{p0=PARAMETERS.display(m,a11);if(m.signal===0)t=m.natives[u.index].call(m.host,p0);}catch(e){nativeThrew(m,k5,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+2,k5,t,[a11]);}
if((f=m.fuel)<18){{s=11;z0=t;z1=a14;z2=a13;z3=a4;z4=a1;break E;}}
m.fuel=f-3|0;if((u=k6.native).needsFrames)t=callFunction(m,d+2,k6,[]);else{m.depth=d+2;m.runningNative=u.index;try{t=m.natives[u.index].call(m.host);}catch(e){nativeThrew(m,k6,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+2,k6,t,[]);}
if((f=m.fuel)<18){if(m.signal===1){t=null;m.catch(k0,206);f=m.fuel;}if(f<18){s=12;z0=t;z1=a14;z2=a13;z3=a4;z4=a1;break E;}}
a1=a1+1;
if(a1<200){f=f-3|0;continue S1L1;
}
break S1B2;
}
}
t=null;break I1;
}
m.fuel=f-6|0;t=Exit(m,0);if((f=m.fuel)<18){s=13;z0=t;break E;}
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6);
}))(X,H.refuel,H.MapObject,H.NewBuffer,H.Closure,K[2],H.remainder,H.addEntry,K[3],H.StringOf,K[4],H.StringObject,H.StringConcat,K[5],H.callFunction,H.PARAMETERS,H.nativeThrew,H.finishNative,K[6],K[0],H.Exit);
},
sites: [[1,6,[1,21,[],[]],[0,61,[],[[3,7],[2,200],[1,0]]]],[2,0,[1,21,[],[]],[0,63,[4],[[3,7],[2,200],[1,0]]]],[1,1,[1,21,[],[]],[0,78,[13,4],[[14,[2]],[3,7],[2,200],[1,0]]]],[0,0,[1,21,[],[]],[0,86,[14,13,4,1],[[3,7],[2,200]]]],[1,1,[1,21,[],[]],[0,90,[14,13,5,4,1],[[3,7],[2,200]]]],[1,2,[1,21,[],[]],[0,94,[14,13,5,4,1],[[3,7],[2,200]]]],[2,0,[1,21,[],[]],[0,107,[14,13,6,5,4,1],[[8,0],[3,7],[2,200]]]],[1,7,[1,21,[],[]],[0,111,[14,13,5,4,1],[[8,0],[3,7],[2,200]]]],[1,10,[1,21,[],[]],[0,119,[14,13,4,1],[[3,7],[2,200]]],[2,31,[5,4,3,2,1],[]]],[2,0,[1,21,[],[]],[0,144,[14,13,5,4,1],[[3,7],[2,200]]]],[2,0,[1,21,[],[]],[0,154,[14,13,11,4,1],[[12,[4]],[3,7],[2,200]]]],[2,0,[1,21,[],[]],[0,180,[14,13,4,1],[[3,7],[2,200]]]],[2,0,[1,21,[],[]],[0,206,[14,13,4,1],[[3,7],[2,200]]]],[2,0,[1,29,[],[[2,0]]]],[0,0,[1,0,[],[]]]],
}),

// "main::total"
"0.0": () => ({
links: [["function","main","total",null]],
factory(H,K,X){
"use strict";return((X,refuel,F,M,P)=>(function self(m,d,c,x0){
var f=m.fuel,t,u,r5,r4,r3,r2,r1,v0,r1_,v1,v2,v3,z0,z1,z2,z3,z4,s;
E:{
r5=c.rest?.[0]??null;r4=c.c2;r3=c.c1;r2=c.c0;r1=x0??null;
if(f<1005&&(f=refuel(m,f))<5){s=1;z0=r5;z1=r4;z2=r3;z3=r2;z4=r1;break E;}
O:{G:{if(typeof r1!=="number")break G;
if(typeof r2!=="number")break G;
r1_=v0=r1+r2;
if(typeof r3!=="number")break G;
r1_=v1=r1_+r3;
if(typeof r4!=="number")break G;
r1_=v2=r1_+r4;
if(typeof r5!=="number")break G;
r1_=v3=r1_+r5;
if(v3-v3!==0)break G;
break O;}return X(m,d,f,0,r5,r4,r3,r2,r1);}
m.fuel=f-5|0;return r1_;
}
return X(m,d,f,s,z0,z1,z2,z3,z4);
}))(X,H.refuel);
},
sites: [[1,0,[0,31,[5,4,3,2,1],[]]],[0,0,[0,31,[5,4,3,2,1],[]]]],
}),

// "main::main"
"0.1": () => ({
links: [["function","main","main",null],["function","main","total",null],["global","last"],["literal","n"],["function","test","print","display"],["function","test","fail",""]],
factory(H,K,X){
"use strict";return((X,refuel,MapObject,NewBuffer,Closure,k1,remainder,addEntry,k2,StringOf,k3,StringObject,StringConcat,k4,callFunction,PARAMETERS,nativeThrew,finishNative,k5,k0,F,M,P)=>(function self(m,d,c){
var f=m.fuel,t,u,r4,z0,z1,s,r13,r14,r14_,r1,z2,z3,r5,r7,r6,r6_103,q,z4,z5,z6,r5_,a5,a4,a3,a2,a1,v0,a1_,v1,v2,v3,g=m.globals,r11,p0,r8;
E:{

if((d+=1048576)>=536870912||(d&262143)+0>=m.maxDepth||f<1018&&(f=refuel(m,f))<18){s=13;break E;}
if((m.room-=256)<0)return X(m,d,f,0);
r4=new MapObject();
m.fuel=f-5|0;t=NewBuffer(m,7);if((f=m.fuel)<18){s=1;z0=t;z1=r4;break E;}
r13=t;
if((m.room-=160)<0)return X(m,d,f,2,r13,r4);
r14_=new Closure(k1,0,200,7,[200]);
r14=r14_;
f=f-2|0;r1=0;S0B2:{
S0L1:for(;;){
if(f<1018&&(r1+=f-f,(f=refuel(m,f))<18)){s=3;z0=r14;z1=r13;z2=r4;z3=r1;break E;}
r5=(r1|0)===r1?(r1|0)%((7)|0)|0:remainder(r1,(7))|0;
O:{G:{if(!(r5<r13.bytes.length))break G;
if(!(r1<256))break G;
break O;}return X(m,d,f,4,r14,r13,r5,r4,r1);}
r13.bytes[r5]=r1;
O:{G:{if((t=r13.bytes[r5])===undefined)break G;
r7=t;
if((m.room-=144)<0)break G;
r6_103=r7;
r6=[r6_103];
q=r4.findPrimitive(r5);
break O;}return X(m,d,f,5,r14,r13,r5,r4,r1);}
if(q!==0)r4.entries[q]=r6;else{m.fuel=f-7|0;t=addEntry(m,r4,r5,r6);if((f=m.fuel)<18){s=6;z0=t;z1=r14;z2=r13;z3=r6;z4=r5;z5=r4;z6=r1;break E;}f+=7;}
q=r4.findPrimitive(r5);
O:{G:{if(q===0)break G;
r6=r4.entries[q];
if(r6===null)break G;
if((t=r6[(0)])===undefined)break G;
r5_=t;
break O;}return X(m,d,f,7,r14,r13,r5,r4,r1);}
r5=r5_;
a5=r14.rest?.[0]??null;a4=r14.c2;a3=r14.c1;a2=r14.c0;a1=r5_;I1:{
O:{G:{if(typeof a1!=="number")break G;
if(typeof a2!=="number")break G;
a1_=v0=a1+a2;
if(typeof a3!=="number")break G;
a1_=v1=a1_+a3;
if(typeof a4!=="number")break G;
a1_=v2=a1_+a4;
if(typeof a5!=="number")break G;
a1_=v3=a1_+a5;
if(v3-v3!==0)break G;
break O;}return X(m,d,f,8,r14,r13,r4,r1,a5,a4,a3,a2,a1);}
t=a1_;break I1;
}
r5=t;
g[k2]=r5;
r5=g[k2];
m.fuel=f-18|0;t=StringOf(m,r5);if((f=m.fuel)<18){s=9;z0=t;z1=r14;z2=r13;z3=r5;z4=r4;z5=r1;break E;}
r11=t;
if((t=k3.text.length)+(u=r11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(k3.text+r11.text,k3.scalars+r11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,k3,r11);if((f=m.fuel)<18){s=10;z0=t;z1=r14;z2=r13;z3=r11;z4=r4;z5=r1;break E;}f+=2;}
r11=t;
m.fuel=f-5|0;if((u=k4.native).needsFrames)t=callFunction(m,d+1,k4,[r11]);else{m.depth=d+1;m.runningNative=u.index;try{p0=PARAMETERS.display(m,r11);if(m.signal===0)t=m.natives[u.index].call(m.host,p0);}catch(e){nativeThrew(m,k4,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+1,k4,t,[r11]);}
if((f=m.fuel)<18){{s=11;z0=t;z1=r14;z2=r13;z3=r4;z4=r1;break E;}}
m.fuel=f-3|0;if((u=k5.native).needsFrames)t=callFunction(m,d+1,k5,[]);else{m.depth=d+1;m.runningNative=u.index;try{t=m.natives[u.index].call(m.host);}catch(e){nativeThrew(m,k5,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+1,k5,t,[]);}
if((f=m.fuel)<18){if(m.signal===1){t=null;m.catch(k0,206);f=m.fuel;}if(f<18){s=12;z0=t;z1=r14;z2=r13;z3=r4;z4=r1;break E;}}
r1=r1+1;
if(r1<200){f=f-3|0;continue S0L1;
}
break S0B2;
}
}
m.fuel=f-4|0;return null;
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6);
}))(X,H.refuel,H.MapObject,H.NewBuffer,H.Closure,K[1],H.remainder,H.addEntry,K[2],H.StringOf,K[3],H.StringObject,H.StringConcat,K[4],H.callFunction,H.PARAMETERS,H.nativeThrew,H.finishNative,K[5],K[0]);
},
sites: [[1,3,[0,61,[],[[3,7],[2,200],[1,0]]]],[2,0,[0,63,[4],[[3,7],[2,200],[1,0]]]],[1,1,[0,78,[13,4],[[14,[1]],[3,7],[2,200],[1,0]]]],[0,0,[0,86,[14,13,4,1],[[3,7],[2,200]]]],[1,1,[0,90,[14,13,5,4,1],[[3,7],[2,200]]]],[1,2,[0,94,[14,13,5,4,1],[[3,7],[2,200]]]],[2,0,[0,107,[14,13,6,5,4,1],[[8,0],[3,7],[2,200]]]],[1,7,[0,111,[14,13,5,4,1],[[8,0],[3,7],[2,200]]]],[1,10,[0,119,[14,13,4,1],[[3,7],[2,200]]],[1,31,[5,4,3,2,1],[]]],[2,0,[0,144,[14,13,5,4,1],[[3,7],[2,200]]]],[2,0,[0,154,[14,13,11,4,1],[[12,[3]],[3,7],[2,200]]]],[2,0,[0,180,[14,13,4,1],[[3,7],[2,200]]]],[2,0,[0,206,[14,13,4,1],[[3,7],[2,200]]]],[0,0,[0,49,[],[]]]],
}),

// "main::main", from the loop at address 86
"0.1@86": () => ({
links: [["function","main","main",null],["global","last"],["literal","n"],["function","test","print","display"],["function","test","fail",""]],
factory(H,K,X){
"use strict";return((X,refuel,remainder,addEntry,callSlowly,k1,StringOf,k2,StringObject,StringConcat,k3,callFunction,PARAMETERS,nativeThrew,finishNative,k4,k0,F,M,P)=>(function self(m,d,R,L=2){
var f=m.fuel,t,u,r14,r13,r4,r3,r2,r1,z0,z1,z2,z3,s,r5,r7,r6,r6_103,q,z4,z5,z6,r5_,g=m.globals,r11,p0,r8;
E:{
r14=R[14];
r13=R[13];
r4=R[4];
r3=R[3];
r2=R[2];
r1=R[1];
if(r3!==7||r2!==200||!Number.isInteger(r1)||r1<0||r1>1.2676506002282294e+30)return X(m,d,f,0,r14,r13,r4,r3,r2,r1);
if((d+=786432)>=536870912||(d&262143)+0>=m.maxDepth||f<1010&&(f=refuel(m,f))<10){s=12;z0=r14;z1=r13;z2=r4;z3=r1;break E;}
r1=+r1;
S0L0:for(;;){
if(f<1010&&(r1+=f-f,(f=refuel(m,f))<10)){s=1;z0=r14;z1=r13;z2=r4;z3=r1;break E;}
r5=(r1|0)===r1?(r1|0)%((7)|0)|0:remainder(r1,(7))|0;
O:{G:{if(r13===null||r13.bytes===undefined)break G;
if(!(r5<r13.bytes.length))break G;
if(!(r1<256))break G;
break O;}return X(m,d,f,2,r14,r13,r5,r4,r1);}
r13.bytes[r5]=r1;
O:{G:{if((t=r13.bytes[r5])===undefined)break G;
r7=t;
if((m.room-=144)<0)break G;
r6_103=r7;
r6=[r6_103];
if(r4===null||r4.size===undefined)break G;
q=r4.findPrimitive(r5);
break O;}return X(m,d,f,3,r14,r13,r5,r4,r1);}
if(q!==0)r4.entries[q]=r6;else{m.fuel=f-7|0;t=addEntry(m,r4,r5,r6);if((f=m.fuel)<10){s=4;z0=t;z1=r14;z2=r13;z3=r6;z4=r5;z5=r4;z6=r1;break E;}f+=7;}
q=r4.findPrimitive(r5);
O:{G:{if(q===0)break G;
r6=r4.entries[q];
if(r6===null)break G;
if((t=r6[(0)])===undefined)break G;
r5_=t;
if(r14===null||r14.fn===undefined)break G;
break O;}return X(m,d,f,5,r14,r13,r5,r4,r1);}
r5=r5_;
m.fuel=f-10|0;t=(r14.fn.code??callSlowly)(m,d+1,r14,r5_);
if((f=m.fuel)<10){{s=6;z0=t;z1=r14;z2=r13;z3=r4;z4=r1;break E;}}
r5=t;
g[k1]=r5;
r5=g[k1];
m.fuel=f-3|0;t=StringOf(m,r5);if((f=m.fuel)<10){s=7;z0=t;z1=r14;z2=r13;z3=r5;z4=r4;z5=r1;break E;}
r11=t;
if((t=k2.text.length)+(u=r11.text.length)<1048576&&(u=t<u?t:u)<8&&(m.room-=96+u*2)>=0)t=new StringObject(k2.text+r11.text,k2.scalars+r11.scalars,true);else{m.fuel=f-2|0;t=StringConcat(m,k2,r11);if((f=m.fuel)<10){s=8;z0=t;z1=r14;z2=r13;z3=r11;z4=r4;z5=r1;break E;}f+=2;}
r11=t;
m.fuel=f-5|0;if((u=k3.native).needsFrames)t=callFunction(m,d+1,k3,[r11]);else{m.depth=d+1;m.runningNative=u.index;try{p0=PARAMETERS.display(m,r11);if(m.signal===0)t=m.natives[u.index].call(m.host,p0);}catch(e){nativeThrew(m,k3,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+1,k3,t,[r11]);}
if((f=m.fuel)<10){{s=9;z0=t;z1=r14;z2=r13;z3=r4;z4=r1;break E;}}
m.fuel=f-3|0;if((u=k4.native).needsFrames)t=callFunction(m,d+1,k4,[]);else{m.depth=d+1;m.runningNative=u.index;try{t=m.natives[u.index].call(m.host);}catch(e){nativeThrew(m,k4,e);}m.depth=0;if(typeof t!=="number"||t-t!==0||m.signal!==0||m.overriding!==null||--m.nativesUntilClock<0)t=finishNative(m,d+1,k4,t,[]);}
if((f=m.fuel)<10){if(m.signal===1){t=null;m.catch(k0,206);f=m.fuel;}if(f<10){s=10;z0=t;z1=r14;z2=r13;z3=r4;z4=r1;break E;}}
r1=r1+1;
if(r1<200){f=f-3|0;continue S0L0;
}
return X(m,d,f,11);
}
}
return X(m,d,f,s,z0,z1,z2,z3,z4,z5,z6);
}))(X,H.refuel,H.remainder,H.addEntry,H.callSlowly,K[1],H.StringOf,K[2],H.StringObject,H.StringConcat,K[3],H.callFunction,H.PARAMETERS,H.nativeThrew,H.finishNative,K[4],K[0]);
},
sites: [[1,0,[0,86,[14,13,4,3,2,1],[]]],[0,0,[0,86,[14,13,4,1],[[3,7],[2,200]]]],[1,1,[0,90,[14,13,5,4,1],[[3,7],[2,200]]]],[1,2,[0,94,[14,13,5,4,1],[[3,7],[2,200]]]],[2,0,[0,107,[14,13,6,5,4,1],[[8,0],[3,7],[2,200]]]],[1,7,[0,111,[14,13,5,4,1],[[8,0],[3,7],[2,200]]]],[2,0,[0,119,[14,13,4,1],[[3,7],[2,200]]]],[2,0,[0,144,[14,13,5,4,1],[[3,7],[2,200]]]],[2,0,[0,154,[14,13,11,4,1],[[12,[2]],[3,7],[2,200]]]],[2,0,[0,180,[14,13,4,1],[[3,7],[2,200]]]],[2,0,[0,206,[14,13,4,1],[[3,7],[2,200]]]],[0,3,[0,223,[],[]]],[0,0,[0,86,[14,13,4,1],[[3,7],[2,200]]]]],
}),
},
fingerprint: "[{\"name\":\"main\",\"functions\":[{\"name\":\"total\",\"entry\":31,\"parameters\":1,\"captures\":4},{\"name\":\"main\",\"entry\":49,\"parameters\":0,\"captures\":0}]}]11,0,4,0,0,0,109,97,105,110,12,1,0,4,0,0,0,109,97,105,110,2,255,1,0,9,2,1,0,1,2,18,1,1,2,18,1,1,3,18,1,1,4,18,1,1,5,4,1,9,1,1,0,9,2,1,200,9,3,1,7,44,4,64,13,3,12,14,0,5,0,0,0,116,111,116,97,108,68,14,14,4,1,2,3,2,22,5,1,3,67,13,5,1,66,7,13,5,37,6,38,8,6,42,6,8,7,48,4,5,6,47,6,4,5,40,5,6,8,2,5,14,1,5,14,4,0,0,0,108,97,115,116,5,13,5,4,0,0,0,108,97,115,116,57,11,5,50,12,1,0,0,0,110,52,11,12,11,11,9,4,0,0,0,116,101,115,116,12,9,9,5,0,0,0,112,114,105,110,116,2,9,9,1,11,11,9,4,0,0,0,116,101,115,116,12,9,9,4,0,0,0,102,97,105,108,3,9,10,9,0,23,1,29,8,1,2,7,119,255,255,255,8,4,255",
};
